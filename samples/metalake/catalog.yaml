# A metalake with two catalogs, on a Gravitino server with authorization on.
version: 1
governance: lake
variables:
  gravitino: http://127.0.0.1:8090
  data: /tmp/metalake-sample   # on the server

catalogs:
  lake:
    provider: gravitino
    connection: {uri: '${gravitino}', metalake: sample, user: admin}
    backend: lakehouse-iceberg
    properties:
      catalog-backend: memory
      uri: memory
      warehouse: ${data}/warehouse
  files:
    provider: gravitino
    connection: {uri: '${gravitino}', metalake: sample, user: admin}
    backend: fileset
    location: ${data}/files
