table: lake.sales.orders
comment: One row per order
columns:
  order_id: long not null comment 'Business order id'
  customer_id: long not null
  status: string not null
  amount: decimal(10,2) not null
  attributes: map<string,string>
  created_at: timestamp_tz not null
primaryKey: order_id
partitioning: day(created_at), bucket(16, customer_id)
distribution: hash
sortOrders: created_at desc, order_id
