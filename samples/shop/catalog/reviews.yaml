table: reviews
comment: What customers say about an order
columns:
  order_id: long unsigned not null
  stars: byte not null
  body: string
  written_at: timestamp_tz not null default current_timestamp
primaryKey: order_id
indexes:
  body_ft: fulltext(body)
constraints:
  reviews_order_fk: foreign key (order_id) references orders (id) on delete cascade
  stars_ck: check (stars between 1 and 5)
