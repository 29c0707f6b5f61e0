schema: lake.raw
comment: Events as they arrive
properties:
  team: ingestion
