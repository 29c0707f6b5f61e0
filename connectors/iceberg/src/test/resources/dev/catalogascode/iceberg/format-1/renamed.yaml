table: orders
comment: For ${team}
columns: {id: long not null, placed: timestamp_tz was at, fax: string}
partitioning: day(placed)
properties: {migrated: true}
