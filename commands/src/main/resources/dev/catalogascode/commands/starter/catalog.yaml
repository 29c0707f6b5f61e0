version: 1

catalogs:
  lake:
    # With no connection this is an embedded Iceberg catalog under .catalog/.
    provider: iceberg
