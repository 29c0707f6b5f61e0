table: visits
comment: One row per account and day
columns:
  account_id: long not null
  visited_on: date not null
  clicks: long
partitioning: month(visited_on)
sortOrders: account_id
---
view: visits_by_country
sql: |
  SELECT a.country, sum(v.clicks) AS clicks
  FROM visits v JOIN app.storefront.accounts a ON a.id = v.account_id
  GROUP BY a.country
