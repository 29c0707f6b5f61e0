version: 1
governance: db
catalogs:
  db:
    provider: gravitino
    backend: jdbc-mysql
    properties: {jdbc-user: ci}
    connection: {uri: "https://gravitino.example.com", metalake: main}
