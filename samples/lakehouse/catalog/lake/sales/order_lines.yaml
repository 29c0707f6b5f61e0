table: lake.sales.order_lines
comment: One row per article of an order
columns:
  order_id: long not null
  line_no: integer not null
  sku: string not null
  quantity: integer not null
  unit_price: decimal(10,2) not null
  discounts: list<struct<code string, amount decimal(10,2)>>
primaryKey: order_id, line_no
partitioning: bucket(16, order_id)
