package dev.catalogascode.mysql.expression;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeaningTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
          size IN ('s','m'); (`size` in (_utf8mb4's',_utf8mb4'm'))
          NOT (a = 1 OR b < 2); ((`a` <> 1) and (`b` >= 2))
          a && !b; ((0 <> `a`) and (0 = `b`))
          doc->>'$.a'; json_unquote(json_extract(`doc`,_utf8mb4'$.a'))
          DATE_ADD(d, INTERVAL 1 DAY); `d` + interval 1 day
          a NOT REGEXP 'x'; (not(regexp_like(`a`,_utf8mb4'x')))
          CAST(a AS DECIMAL); cast(`a` as decimal(10,0))
          """)
  void spellingsOfOneExpressionAreEqual(String written, String printed) {
    assertThat(Meaning.of(written)).isEqualTo(Meaning.of(printed));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
          a = 'x'; a = 'X'
          a = 'x y'; a = 'x  y'
          a = 'b'; a = b
          a - (b - c); a - b - c
          a OR b AND c; (a OR b) AND c
          a <> 0; a
          a < b; b < a
          a IS NULL; a IS NOT NULL
          a DIV 2; a / 2
          TRIM(LEADING 'x' FROM a); TRIM('x' FROM a)
          CAST(a AS CHAR); CAST(a AS BINARY)
          a SOUNDS LIKE 'x'; a SOUNDS LIKE 'y'
          """)
  void differentExpressionsAreNot(String first, String second) {
    assertThat(Meaning.of(first)).isNotEqualTo(Meaning.of(second));
  }
}
