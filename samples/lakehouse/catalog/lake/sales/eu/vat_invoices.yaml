# Schemas nest. The folders give this table its full name, lake.sales.eu.vat_invoices.
table: vat_invoices
comment: One row per invoice with VAT
columns:
  invoice_no: string not null
  order_id: long not null
  country: string not null
  vat_by_rate: map<decimal(4,2),decimal(12,2) not null>
  issued_on: date not null
partitioning: country, year(issued_on)
