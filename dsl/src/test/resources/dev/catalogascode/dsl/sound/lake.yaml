# Keywords are in capitals in these files, so that a test can change their case.
schema: lake.sales
comment: Commandes, 注文 😀
properties: &team {team: sales, fax: DROPPED}
undeclared: REPORT
---
table: lake.sales.orders
owner: group:sales
tags: [gold, domain=sales]
policies: [retain]
columns:
  id: &id BIGINT NOT NULL COMMENT 'it''s the id'
  customer_id: LONG WAS buyer_id TAGS(pii)
  other_id: *id
  amount: DECIMAL(10,2) DEFAULT 1.5
  paid: BOOLEAN DEFAULT TRUE
  lines: LIST<STRUCT<sku STRING NOT NULL, sizes MAP<STRING,INT>>>
  at: TIMESTAMP WITH TIME ZONE DEFAULT '2026-03-29 02:30:00'
  fax: DROPPED
  address:
    type: STRUCT
    nullable: FALSE
    comment: "Street,
      #flat"
    fields:
      city: STRING
partitioning: DAY(at), BUCKET(16, customer_id), TRUNCATE(4, id)
distribution: HASH
sortOrders: at DESC NULLS FIRST, id
accept:
  - DELETES-DATA note
---
view: lake.sales.totals
dialect: SPARK
comment: >
  Folded over
  two lines
sql: |
  select customer_id, sum(amount) as total

  from orders group by 1
---
table: lake.sales.old
dropped: PURGE
---
table: shop.app.users
was: accounts
columns:
  id: INT UNSIGNED NOT NULL AUTO_INCREMENT
  status: ENUM('new','active') CHARSET latin1 COLLATE latin1_bin
  seen: TIMESTAMP DEFAULT CURRENT_TIMESTAMP ON UPDATE NOW()
  twice: INT AS (id * 2) STORED INVISIBLE
primaryKey: id
indexes:
  by_status: UNIQUE(status, seen DESC)
constraints:
  team_fk: FOREIGN KEY (id) REFERENCES teams (id) ON DELETE CASCADE
  id_ck: CHECK (id > 0)
partitioning: RANGE(id)
distribution: HASH(id) INTO 4
partitions:
  small: LESS THAN (10)
  rest: LESS THAN (MAXVALUE)
---
fileset: files.raw.positions
type: MANAGED
layout:
  scheme: hourly,z2-2bits
  dtg-attribute: seen
  geom-attribute: place
  attributes: {seen: Date, place: Point}
---
tag: domain
allowedValues: [sales, finance]
---
policy: retain
supportedObjectTypes: [TABLE, FILESET]
rules: {days: 2555}
---
role: analyst
members: [group:analysts]
grants:
  lake.sales: [SELECT_TABLE]
