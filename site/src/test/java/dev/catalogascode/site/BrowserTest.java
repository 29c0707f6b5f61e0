package dev.catalogascode.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** The site in Chromium, opened from the file system. */
@Tag("browser")
class BrowserTest {
  private static final String IMG = "<img src=x onerror=document.title=1>";

  @TempDir private static Path sites;
  private static ChromeDriver browser;

  @BeforeAll
  static void start() {
    Sites.write(Sites.RETAIL, sites.resolve("retail"));
    Sites.write(Sites.ODD, sites.resolve("odd #1 100%"));
    browser = Chromium.start();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  /** A script error, a missing file and a request that the page's policy blocks all show here. */
  @AfterEach
  void consoleIsEmpty() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
  }

  @Test
  void searchFindsNamesCommentsTagsAndOwners() {
    open("retail/index.html");
    assertThat(search("orders")).startsWith("lake.sales.orders", "lake.finance.net_orders");
    assertThat(search("VAT euros")).containsExactly("lake.sales.orders.amount");
    assertThat(search("refunds amount")).containsExactly("lake.sales.refunds.amount");
    assertThat(search("pii")).contains("shop.app.customers.email", "lake.finance.net_orders.buyer");
    assertThat(search("group:sales-data"))
        .containsExactly("lake.sales", "lake.sales.orders", "lake.sales.refunds");
    assertThat(search("(.*")).isEmpty();
    assertThat(texts("#results")).containsExactly("Nothing matches.");
  }

  @Test
  void keyboardLeadsToAColumn() {
    open("retail/objects/tag.pii.html");
    new Actions(browser).sendKeys("/amount", Keys.ARROW_DOWN, Keys.ENTER).perform();
    assertThat(find("tr:target").getText()).startsWith("amount");
    assertThat(find("h1").getText()).isEqualTo("refunds");
  }

  @Test
  void treeAndDiagramsLeadToPages() {
    open("retail/index.html");
    find("#tree summary:has([title='schema shop.app'])").sendKeys(Keys.ENTER);
    find("#tree [title='table shop.app.carts']").click();
    find("#foreign-keys a[href$='customers.html']").click();
    assertThat(find("#tree [aria-current]").getText()).isEqualTo("customers");
  }

  @Test
  void pointingAtAColumnTracesIt() throws IOException {
    open("retail/objects/view.lake.finance.net_orders.html");
    new Actions(browser).moveToElement(find(".focus [data-slot$=':3']")).perform();
    assertThat(texts(".lit .name"))
        .containsExactlyInAnyOrder("amount", "amount", "net", "total", "spent");
    // docs/site.png is a copy of this.
    Files.write(Path.of("target/site.png"), browser.getScreenshotAs(OutputType.BYTES));
  }

  @Test
  void boxesAreApartAndHoldTheirText() {
    for (String page : List.of("view.lake.finance.net_orders", "schema.shop.app")) {
      open("retail/objects/" + page + ".html");
      assertThat(texts(".box")).hasSizeGreaterThan(5);
      assertThat(
              script(
                  """
                  const at = (element) => element.getBoundingClientRect();
                  const meet = (a, b) => a.left < b.right && b.left < a.right
                      && a.top < b.bottom && b.top < a.bottom;
                  const clash = (a, all) => all.some((b) => a !== b && meet(at(a), at(b)));
                  const boxes = [...document.querySelectorAll('.box')];
                  const texts = [...document.querySelectorAll('.box text')];
                  const spills = (text) =>
                      at(text).right > at(text.closest('.box').querySelector('.body')).right;
                  return [...boxes.filter((box) => clash(box, boxes)),
                      ...texts.filter((text) => clash(text, texts) || spills(text))]
                      .map((element) => element.textContent);
                  """))
          .isEmpty();
    }
  }

  @Test
  void largeDiagramCanBeShownWhole() throws IOException {
    Sites.write(Sites.project(sites.resolve("project"), Sites.hub(19)), sites.resolve("large"));
    open("large/objects/table.db.s.hub.html");
    int frame = find("figure").getRect().height;
    assertThat(find("svg").getRect().height).isGreaterThan(frame);
    find("#lineage button").click();
    assertThat(find("svg").getRect().height).isLessThan(frame);
  }

  @Test
  void markupInNamesAndCommentsStaysText() {
    open("odd #1 100%/index.html");
    assertThat(search("cafe")).containsExactly("db.s.注文.café");
    assertThat(search("__proto__")).hasSize(1);
    assertThat(search("bold")).containsExactly("db.s." + IMG + ".\"><b>#50% off");
    find("#results a").click();
    assertThat(find("tr:target").getText()).contains("\"><b>#50% off", "<b>bold</b>");
    assertThat(texts("h1, #tree [aria-current]")).containsExactly(IMG, IMG);
    assertThat(texts(".lead"))
        .containsExactly(
            "</script><script>document.title=1</script> &amp; \u2028 \\ \"quoted\" -->");
    assertThat(texts("#properties td")).containsExactly("<i>", "</td><i>");
    assertThat(texts("svg .heading")).contains("</title></svg><b>", "../../up", IMG);
    assertThat(texts("img, main b, main i, main u, body script")).isEmpty();
    find("#lineage a.view").click();
    assertThat(find("pre").getText()).contains("'</pre><b>'");
    assertThat(browser.getTitle()).isEqualTo("db.s.`</title></svg><b>` · odd");
  }

  private static void open(String page) {
    browser.get(sites.resolve(page).toUri().toString());
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static List<String> search(String words) {
    find("#search").clear();
    find("#search").sendKeys(words);
    return texts("#results .name");
  }

  private static List<String> texts(String selector) {
    return script(
        "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector);
  }

  private static List<String> script(String script, Object... arguments) {
    return ((List<?>) browser.executeScript(script, arguments))
        .stream().map(String::valueOf).toList();
  }
}
