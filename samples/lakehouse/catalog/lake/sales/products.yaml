table: lake.sales.products
comment: One row per article
columns:
  sku: string not null
  title: string not null
  list_price: decimal(10,2) not null
  categories: list<string not null>
  active: boolean not null default true
primaryKey: sku
sortOrders: sku
properties:
  format-version: 3 # for the default
