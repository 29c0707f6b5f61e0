version: 1
project: fixture
sources:
  - {path: tables.yaml, catalog: lake, schema: sales}
variables: {team: sales}
catalogs:
  lake: {provider: iceberg, undeclared: report, columnOrder: compare}
environments:
  prod:
    protected: true
    store: {url: 'jdbc:mysql://db.example.com/catalog_store', server: catalog-store}
    variables: {team: finance}
    connections:
      lake: {type: rest, uri: 'https://iceberg.example.com', token: '${env:ICEBERG_TOKEN}'}
