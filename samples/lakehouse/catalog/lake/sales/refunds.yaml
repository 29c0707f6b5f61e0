table: lake.sales.refunds
comment: One row per refund
columns:
  refund_id: long not null
  order_id: long not null
  amount: decimal(10,2) not null
  reason: string
  refunded_at: timestamp_tz not null
partitioning: month(refunded_at)
