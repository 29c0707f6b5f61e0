version: 1
sources:
  - {path: catalog}
variables:
  root: /data
  clicks: ${root}/clicks
catalogs:
  lake: {provider: ICEBERG, undeclared: IGNORE, columnOrder: IGNORE}
  shop:
    provider: MYSQL
    connection: {url: 'jdbc:mysql://127.0.0.1:1', password: '${env:shop_password}'}
  warehouse: {provider: HIVE, tags: [gold]}
  stream: {provider: PAIMON}
  files: {provider: FILESET, location: '${root}/{{fileset}}'}
environments:
  prod: {protected: TRUE, variables: {root: /mnt}}
