version: 1
sources: [tables.yaml, {path: tables.sql, catalog: iceberg, schema: s}]
variables: {note: first}
catalogs:
  iceberg: {provider: iceberg}
  paimon: {provider: paimon}
