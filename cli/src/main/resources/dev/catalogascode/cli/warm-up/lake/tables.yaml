table: iceberg.s.orders
comment: ${note}
columns:
  id: long not null comment 'The key'
  amount: decimal(10,2)
  placed: date
primaryKey: id
partitioning: month(placed)
---
table: paimon.s.orders
comment: ${note}
columns:
  id: long not null comment 'The key'
  amount: decimal(10,2)
  status: string
primaryKey: id
---
view: iceberg.s.totals
sql: |
  SELECT c.name, sum(o.amount) AS total FROM orders o JOIN customers c ON o.id = c.id
  WHERE c.name <> '' GROUP BY c.name
