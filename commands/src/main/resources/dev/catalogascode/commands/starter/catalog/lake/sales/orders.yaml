table: lake.sales.orders
comment: One row per order
columns:
  order_id: long not null
  customer_id: long not null
  amount: decimal(10,2) not null
  created_at: timestamp_tz not null
partitioning: day(created_at)
