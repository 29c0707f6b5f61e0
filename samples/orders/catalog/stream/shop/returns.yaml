table: returns
comment: One row per returned item
columns:
  purchase_id: long not null
  sku: string
  reason: string default 'unknown'
  day: string
partitioning: day
distribution: hash(purchase_id) into 4
