package dev.catalogascode.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FilesetsIT {
  @Test
  void sparkWritesAndReadsAFilesetByName() throws Exception {
    Witness.define("files/raw/scans.yaml", "fileset: scans\ntype: managed\n");
    Witness.catalog("apply", "--yes");
    String path = "gvfs://fileset/files/raw/scans/day";

    assertThat(
            Witness.spark(
                "INSERT OVERWRITE DIRECTORY '"
                    + path
                    + "' USING parquet SELECT 7 AS id, 'a' AS code;\nSELECT * FROM parquet.`"
                    + path
                    + "`"))
        .containsExactly("7|a");
    assertThat(Witness.catalog("files", path)).containsPattern("  day/part-.*\\.parquet");
  }
}
