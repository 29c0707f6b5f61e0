# Names and comments that look like markup, scripts and paths.
table: "db.s.`<img src=x onerror=document.title=1>`"
comment: "</script><script>document.title=1</script> &amp; \u2028 \\ \"quoted\" -->"
columns:
  id: long
  "\"><b>#50% off": {type: long, comment: "<b>bold</b>"}
  __proto__: long
primaryKey: id
properties:
  "<i>": "</td><i>"
---
table: "db.s.`../../up`"
columns:
  parent: long
constraints:
  "<u>": "foreign key (parent) references `<img src=x onerror=document.title=1>` (ID)"
---
table: db.s.Orders
columns: {upper: long}
---
table: db.s.orders
columns: {lower: long}
---
table: "db.s.`a.b`"
columns: {dotted: long}
---
table: db.s.a.b
columns: {nested: long}
---
schema: db.s.a.b
---
table: db.s.注文
columns: {café: long}
---
table: db.s.顧客
columns: {id: long}
---
view: "db.s.`</title></svg><b>`"
sql: "SELECT `\"><b>#50% off` AS `<b>`, '</pre><b>' AS t, id + 1 FROM `<img src=x onerror=document.title=1>`"
