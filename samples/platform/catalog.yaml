version: 1

variables:
  mysql: jdbc:mysql://127.0.0.1:3306
  hiveserver: jdbc:hive2://127.0.0.1:10000
  metastore: thrift://127.0.0.1:9083

catalogs:
  app:
    provider: mysql
    connection: {url: '${mysql}', user: root}
  warehouse:
    provider: hive
    connection: {url: '${hiveserver}', metastore: '${metastore}'}
  lake:
    provider: iceberg
    connection: {type: hive, uri: '${metastore}'}
