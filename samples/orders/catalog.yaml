version: 1

catalogs:
  stream:
    provider: paimon
