fileset: invoices
type: managed
tags: [pii]
