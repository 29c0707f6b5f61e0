table: lake.raw.shipment_scans
comment: One row per scan of a parcel
columns:
  parcel_code: string not null
  scanned_at: timestamp_tz not null
  carrier: string not null
  position: struct<latitude double not null, longitude double not null>
  payload: binary
partitioning: carrier, day(scanned_at)
properties:
  history.expire.max-snapshot-age-ms: ${raw_history_ms}
