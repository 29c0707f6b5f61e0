schema: lake.sales
comment: Customers, orders and refunds
properties:
  team: sales
