package dev.catalogascode.core.connector;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressTest {
  private static final Path ROOT = Path.of("/project");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:mysql://DB.example.com/a?x=1  | jdbc:mariadb://u:p@db.example.com.:3306/b         | true
          jdbc:mysql://a,b:1                 | jdbc:mysql:loadbalance://c,b:1/                   | true
          jdbc:mysql://127.0.0.1             | jdbc:mysql://address=(host=localhost)(port=3306)  | true
          jdbc:mysql://[::1]                 | jdbc:mysql:///a                                   | true
          thrift://a:1,thrift://b:1          | thrift://b:1                                      | true
          jdbc:mysql://db:1                  | jdbc:mysql://db:2                                 | false
          jdbc:mysql://(host=a,port=1)       | jdbc:mysql://(host=b,port=1)                      | false
          """)
  void serversMeetInAnySpelling(String first, String second, boolean meet) {
    assertThat(Address.servers(first, 3306).meets(Address.servers(second, 3306))).isEqualTo(meet);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://h/api/                         | https://H:443/api                      | true
          jdbc:sqlite:c.db                       | jdbc:sqlite:file:/project/c.db?mode=rw | true
          jdbc:postgresql://h/a?user=x           | jdbc:postgresql://h:5432/a?user=y      | true
          jdbc:postgresql://h/a                  | jdbc:postgresql://h/b                  | false
          jdbc:postgresql://h/a?currentSchema=x  | jdbc:postgresql://h/a?currentSchema=y  | false
          jdbc:oracle:thin:u/p@h:1:a             | jdbc:oracle:thin:v/q@h:1:a             | true
          jdbc:oracle:thin:u/p@h:1:a             | jdbc:oracle:thin:u/p@other:1:a         | false
          jdbc:h2:/data/a                        | jdbc:h2:/data/b                        | false
          """)
  void aServiceIsItsServerAndPath(String first, String second, boolean meet) {
    assertThat(Address.service(first, ROOT).meets(Address.service(second, ROOT))).isEqualTo(meet);
  }

  @Test
  void noLoginIsShown() {
    assertThat(Address.service("https://user:a/b@h/api?token=t", ROOT).shown())
        .isEqualTo("h:443/api");
  }
}
