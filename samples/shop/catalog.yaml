version: 1

variables:
  url: jdbc:mysql://127.0.0.1:3306
  user: root
  schema: shop

sources:
  - {path: catalog, catalog: shop, schema: "${schema}"}
  # The application's Flyway migrations, as they stand.
  - {path: migrations, catalog: shop, schema: "${schema}"}

catalogs:
  shop:
    provider: mysql
    connection:
      url: ${url}
      user: ${user}
      password: ${env:SHOP_PASSWORD}
