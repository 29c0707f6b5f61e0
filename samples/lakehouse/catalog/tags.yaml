tag: pii
comment: Personal data
propagate: true # a view's column that is made from such a column carries it too
---
tag: domain
allowedValues: [sales, logistics]
