-- Flink's dialect, which the WITH gives away.
CREATE TABLE stock (
  sku STRING,
  shelf ROW<aisle INT, bay INT>,
  counted_at TIMESTAMP_LTZ(3),
  PRIMARY KEY (sku) NOT ENFORCED
) WITH ('bucket' = '2', 'sequence.field' = 'counted_at');
