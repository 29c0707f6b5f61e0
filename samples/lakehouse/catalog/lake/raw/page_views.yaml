table: lake.raw.page_views
comment: One row per page that a visitor opened
columns:
  event_id: uuid not null
  viewed_at: timestamp_tz not null
  visitor_id: long not null
  url: string not null
  device: struct<kind string, os string, browser string>
  campaign: map<string,string> comment 'The utm_ parameters'
partitioning: hour(viewed_at)
sortOrders: visitor_id, viewed_at
properties:
  history.expire.max-snapshot-age-ms: ${raw_history_ms}
