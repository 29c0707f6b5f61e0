table: orders
comment: One row per order
owner: user:ada
policies: [retain_7y]
columns:
  order_id: long not null
  email: string tags(pii)
  amount: decimal(10,2)
  created_at: timestamp_tz not null
partitioning: day(created_at)
sortOrders: order_id
---
view: revenue
sql: SELECT sum(amount) AS total FROM orders
