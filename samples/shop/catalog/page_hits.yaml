table: page_hits
columns:
  day: date not null
  path: varchar(190) not null
  hits: integer unsigned not null default 0
primaryKey: day, path
partitioning: range(day)
partitions:
  y2026: less than ('2027-01-01')
  later: less than maxvalue
