table: lake.sales.customers
comment: One row per customer
columns:
  customer_id: long not null
  name: string not null
  email: string tags(pii)
  signed_up_on: date not null
  addresses:
    type: list<struct>
    comment: The first is the default
    fields:
      street: string
      city: string
      postcode: string
      country: string not null comment 'ISO 3166 code'
primaryKey: customer_id
partitioning: bucket(8, customer_id)
