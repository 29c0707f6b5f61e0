table: orders
comment: For ${team}
columns: {id: long not null, at: timestamp_tz, fax: string}
partitioning: day(at)
