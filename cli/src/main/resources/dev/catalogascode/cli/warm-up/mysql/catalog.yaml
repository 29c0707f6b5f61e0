version: 1
sources: [{path: tables.sql, catalog: mysql, schema: s}]
catalogs:
  mysql: {provider: mysql}
