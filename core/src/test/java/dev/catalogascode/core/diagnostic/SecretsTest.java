package dev.catalogascode.core.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "password",
        "db.pass",
        "dbPass",
        "db.pass.prod",
        "DB_PASS",
        "header.Authorization",
        "header.X-Api-Key",
        "properties.sasl.jaas.config",
        "basic.auth.user.info",
        "s3.session-token",
        "s3.sse.key",
        "fs.azure.account.key.acme.dfs.core.windows.net",
        "fs.azure.sas.data.acme",
        "credential"
      })
  void aKeyTellsASecret(String key) {
    assertThat(Secrets.shown(key, "value")).isEqualTo("****");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "primary-key",
        "bucket-key",
        "key_block_size",
        "encryption_key_id",
        "tokenizer",
        "bypass",
        "cookie-domain",
        "tokenRetentionDays",
        "author",
        "design",
        "token-uri",
        "credential-providers",
        "fields.token.aggregate-function",
        "write.metadata.metrics.column.password"
      })
  void otherKeysDoNot(String key) {
    assertThat(Secrets.shown(key, "value")).isEqualTo("value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          jdbc:mysql://u:a#b@c@h:1/d              | jdbc:mysql://u:****@h:1/d
          jdbc:mysql://u:two words@h              | jdbc:mysql://u:****@h
          jdbc:mysql://h:1/d?user=a@b&password=x  | jdbc:mysql://h:1/d?user=a@b&password=****
          jdbc:sqlserver://h;password={a;b};x=1   | jdbc:sqlserver://h;password=****;x=1
          jdbc:oracle:thin:u/X@//h:1/s            | jdbc:oracle:thin:u/****@//h:1/s
          https://h/c?sv=1&sig=a%2Fb&se=2         | https://h/c?sv=1&sig=****&se=2
          u:x@tcp(h:1)/d                          | u:****@tcp(h:1)/d
          Server=h;Pwd=x;Uid=u                    | Server=h;Pwd=****;Uid=u
          {"user": "u", "password": "a b"}        | {"user": "u", "password": "****"}
          Bearer a1b2c3d4e5                       | Bearer ****
          abfss://data@acme.dfs.core.windows.net/ | abfss://data@acme.dfs.core.windows.net/
          {"name": "password", "type": "string"}  | {"name": "password", "type": "string"}
          X-Api-Key: a1, Accept: b                | X-Api-Key: ****, Accept: b
          curl -u bob:x --password y              | curl -u bob:**** --password ****
          https://h/?auth=saml                    | https://h/?auth=saml
          Basic Subscription                      | Basic Subscription
          Basic information                       | Basic information
          """)
  void aValuesShapeTellsOne(String value, String shown) {
    assertThat(Secrets.shown("source", value)).isEqualTo(shown);
  }

  @Test
  void anExampleInACommentIsNoSecret() {
    String comment = "Such as https://u:password@h/reset?token=TOKEN";
    assertThat(Secrets.masked(comment)).isEqualTo(comment);
  }

  @Test
  void sqlIsNotTakenForASetting() {
    String sql = "SELECT 1 FROM a JOIN b ON (token=b.token) WHERE password = 'x'";
    assertThat(Secrets.masked(sql)).isEqualTo(sql);
  }

  @ParameterizedTest
  @ValueSource(strings = {"it's a\\é", "it''s a\\\\é", "it\\'s a\\\\\\u00e9", "it%27s+a%5C%C3%A9"})
  void aKnownSecretIsFoundThoughEscaped(String spelling) {
    assertThat(Secrets.without(List.of("it's a\\é"), "<" + spelling + ">")).isEqualTo("<****>");
  }
}
