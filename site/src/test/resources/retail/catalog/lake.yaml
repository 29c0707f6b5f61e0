schema: lake.sales
comment: Orders and refunds
owner: group:sales-data
tags: [domain=sales]
---
table: lake.sales.orders
comment: One row per order
tags: [gold]
policies: [retain_7y]
columns:
  order_id: long not null comment 'Business order id'
  customer_id: long not null
  amount: decimal(10,2) not null comment 'With VAT, in euros'
  created_at: timestamp_tz not null
  addresses:
    type: list<struct>
    fields:
      city: string
      postcode: string tags(pii)
  fax: dropped
primaryKey: order_id
partitioning: day(created_at), bucket(16, customer_id)
distribution: hash
sortOrders: created_at desc, order_id
properties:
  write.parquet.compression-codec: zstd
---
table: lake.sales.refunds
comment: One row per refund
columns:
  order_id: long not null
  amount: decimal(10,2) not null
---
table: lake.sales.orders_2019
dropped: true
---
schema: lake.finance
tags: [domain=finance]
---
view: lake.finance.net_orders
comment: Each order with its buyer, less what was refunded
tags: [gold]
sql: |
  SELECT o.order_id, c.email AS buyer, c.country,
         o.amount - coalesce(r.amount, 0) AS net
  FROM sales.orders o
  JOIN shop.app.customers c ON c.id = o.customer_id
  LEFT JOIN sales.refunds r ON r.order_id = o.order_id
---
view: lake.finance.revenue
comment: Net sales by country
sql: SELECT country, sum(net) AS total FROM net_orders GROUP BY country
---
view: lake.finance.top_buyers
sql: SELECT buyer, sum(net) AS spent FROM net_orders GROUP BY buyer
---
fileset: files.raw.positions
type: managed
comment: Where each delivery van was
layout:
  scheme: hourly,z2-2bits
  attributes: {van: String, seen_at: Date, position: Point}
