version: 1

catalogs:
  shop:
    provider: mysql
    comment: The storefront's database
    owner: group:storefront
    connection:
      url: jdbc:mysql://db.example.com:3306
      user: schema_ci
      password: ${env:RETAIL_PASSWORD}
  lake:
    provider: iceberg
    comment: Events and marts
    owner: group:data-platform
  files:
    provider: fileset
    location: s3a://retail-files
