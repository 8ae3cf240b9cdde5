import { renderHtml } from "@terrane/format";
import type { PlanChanges } from "@terrane/plans";
import { describeWith, findProgram } from "@terrane/presets/testing";
import { stringValue } from "@terrane/values";
import { type Browser, chromium } from "playwright-core";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { change, explain, planOf } from "./sample.ts";

const [a, b] = [stringValue("a"), stringValue("b")];

describeWith(["chromium"], "the HTML page in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    // The page needs no network, so the browser is left unable to look any host up.
    browser = await chromium.launch({
      executablePath: findProgram("chromium"),
      args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"],
    });
    return () => browser.close();
  });

  async function open(plan: PlanChanges) {
    const page = await browser.newPage();
    const trouble: string[] = [];
    page.on("pageerror", ({ message }) => trouble.push(message));
    page.on("request", (request) => trouble.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.setContent(renderHtml(plan, { explain }));
    return page;
  }

  it("searches, and filters by action and by module", async () => {
    const page = await open(
      planOf([
        change("box.root", a, b),
        change('module.net["eu"].module.inner.box.new', undefined, stringValue("needle")),
        change("module.network.box.old", a, undefined),
      ]),
    );
    const names = () => page.locator(".item .name").allTextContents();
    expect(await names()).toEqual(["module.network.box.old", "box.root", 'module.net["eu"].module.inner.box.new']);
    await page.fill("#search", "NEEDLE");
    expect(await names()).toEqual(['module.net["eu"].module.inner.box.new']);
    await page.fill("#search", "");
    await page.selectOption("#modules", "module.net");
    expect(await names()).toEqual(['module.net["eu"].module.inner.box.new']);
    await page.selectOption("#modules", "*");
    await page.click("button.update");
    expect(await names()).toEqual(["box.root"]);
    expect(await page.textContent("#count")).toBe("1 of 3");
  });

  it("draws the chain of causes from the first to the change", async () => {
    const page = await open(planOf([change("box.a", a, b)]));
    expect(await page.locator(".chain li").allTextContents()).toEqual([
      "first cause: variablevar.image changed",
      "localmain.tf:2local.disk reads var.image",
      "attributemain.tf:3input reads local.disk",
      "updatebox.a",
    ]);
  });

  it("keeps users' text as text", async () => {
    const markup = "</script><!--<b id=made>&amp;</b>";
    const page = await open(planOf([change(`box.a["${markup}"]`, undefined, stringValue(markup))]));
    expect(await page.locator("#made").count()).toBe(0);
    expect(await page.textContent("#detail .row:last-child")).toBe(`+ input = "${markup}"`);
  });

  it("holds only the rows in sight of 10,000 changes, and reaches the last", async () => {
    const page = await open(
      planOf(Array.from({ length: 10_000 }, (_, index) => change(`box.a[${index}]`, a, stringValue(`v${index}`)))),
    );
    await page.locator("#list").evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await page.click("text=box.a[9998]");
    await page.keyboard.press("ArrowDown");
    expect(await page.textContent("#detail .row")).toBe('~ input = "a" -> "v9999"');
    expect(await page.locator(".item").count()).toBeLessThan(60);
  });
});
