view: mailing_list
comment: Customers who can be reached
sql: |
  SELECT customer_id, lower(email) AS address
  FROM lake.sales.customers
  WHERE email IS NOT NULL
