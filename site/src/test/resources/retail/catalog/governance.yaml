tag: pii
comment: Personal data
owner: group:privacy
propagate: true
---
tag: gold
comment: Fit for the board's reports
---
tag: domain
allowedValues: [sales, finance]
---
policy: retain_7y
comment: Kept for the auditors
supportedObjectTypes: [table, fileset]
rules: {retentionDays: 2555}
---
role: analyst
members: [group:analysts]
grants:
  lake: [SELECT_TABLE, SELECT_VIEW]
  metalake: CREATE_TAG
  tag:gold: APPLY_TAG
