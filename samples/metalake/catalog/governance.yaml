tag: pii
comment: Personal data
---
policy: retain_7y
supportedObjectTypes: [table]
rules: {retentionDays: 2555}
---
role: analyst
members: [group:analysts]
grants:
  lake: [USE_CATALOG]
  lake.sales: [USE_SCHEMA, SELECT_TABLE]
