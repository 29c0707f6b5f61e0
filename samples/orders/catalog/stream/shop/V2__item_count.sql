ALTER TABLE purchases ADD COLUMNS (item_count INT);
ALTER TABLE purchases ALTER COLUMN item_count COMMENT 'Null before the spring release';
ALTER TABLE purchases ALTER COLUMN vouchers DROP NOT NULL;
ALTER TABLE purchases SET TBLPROPERTIES ('changelog-producer' = 'input');
ALTER TABLE purchases UNSET TBLPROPERTIES ('target-file-size');
