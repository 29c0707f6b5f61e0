CREATE EXTERNAL TABLE clicks (
  account_id BIGINT COMMENT 'Null for a guest',
  url STRING,
  query MAP<STRING, STRING>
)
COMMENT 'As the web servers write them'
PARTITIONED BY (dt STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';

CREATE VIEW daily_clicks AS
SELECT dt, account_id, count(*) AS clicks FROM clicks GROUP BY dt, account_id;
