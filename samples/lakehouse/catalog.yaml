version: 1

variables:
  raw_history_ms: 604800000 # a week

catalogs:
  lake:
    # With no connection this is an embedded Iceberg catalog under .catalog/.
    provider: iceberg
  files:
    provider: fileset

environments:
  staging:
    variables:
      raw_history_ms: 86400000 # a day
