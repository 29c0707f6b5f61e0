schema: lake.sales
comment: Customers, orders and refunds
owner: group:sales
tags: [domain=sales]
properties:
  team: sales
