schema: lake.marts
comment: Tables for dashboards
---
table: daily_revenue
columns:
  day: date not null
  country: string not null
  orders: long not null
  revenue: decimal(18,2) not null
partitioning: year(day)
distribution: range
sortOrders: day, country
---
table: customer_value
columns:
  customer_id: long not null
  lifetime_value: decimal(18,2) not null
  churn_risk: float
  computed_at: timestamp_tz not null
sortOrders: lifetime_value desc
