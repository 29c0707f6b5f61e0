version: 1

catalogs:
  lake:
    # With no connection this is an embedded Iceberg catalog under .catalog/.
    provider: iceberg

# To adopt a database that exists, uncomment the lines below and name your server. Then run
# "catalog import shop.SCHEMA --env prod".
#  shop:
#    provider: mysql
#environments:
#  prod:
#    connections:
#      shop:
#        url: jdbc:mysql://db.example.com:3306
#        user: schema_ci
#        password: ${env:SHOP_PASSWORD}
