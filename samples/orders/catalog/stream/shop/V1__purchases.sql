CREATE TABLE purchases (
  purchase_id BIGINT NOT NULL COMMENT 'Assigned at checkout',
  shopper_id BIGINT NOT NULL,
  vouchers ARRAY<STRING> NOT NULL,
  total DECIMAL(12, 2) NOT NULL,
  day STRING NOT NULL
) USING paimon
COMMENT 'The latest state of each purchase'
PARTITIONED BY (day)
TBLPROPERTIES ('primary-key' = 'purchase_id,day', 'bucket' = '4', 'target-file-size' = '64 MB');
