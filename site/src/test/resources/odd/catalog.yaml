version: 1
catalogs:
  db: {provider: mysql}
