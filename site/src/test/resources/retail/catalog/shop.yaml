table: shop.app.customers
comment: One row per customer
columns:
  id: long not null auto_increment
  email: varchar(190) not null tags(pii) comment 'Where receipts go'
  country: char(2) not null
  referred_by: long
primaryKey: id
indexes:
  email_uk: unique(email)
constraints:
  referrer_fk: foreign key (referred_by) references customers (id)
---
table: shop.app.carts
comment: What a customer is about to buy
columns:
  id: long not null auto_increment
  customer_id: long not null
  status: enum('open','paid') not null default 'open'
primaryKey: id
constraints:
  carts_customer_fk: foreign key (customer_id) references customers (id)
---
table: shop.app.cart_items
columns:
  cart_id: long not null
  sku: varchar(32) not null
  quantity: integer not null default 1
primaryKey: cart_id, sku
constraints:
  items_cart_fk: foreign key (cart_id) references carts (id) on delete cascade
  items_product_fk: foreign key (sku) references products (sku)
  quantity_ck: check (quantity > 0)
---
table: shop.app.products
columns:
  sku: varchar(32) not null
  title: varchar(200) not null
  supplier_id: long
primaryKey: sku
constraints:
  supplier_fk: foreign key (supplier_id) references purchasing.suppliers (id)
