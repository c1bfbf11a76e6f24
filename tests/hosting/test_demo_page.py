"""`tensdie demo` in a real browser, on a phone's screen and on a desktop's."""

import re
import shutil
import signal

import pytest
from playwright.async_api import async_playwright, expect

from tests.hosting.command import ROOT, examples_in, start

CHROMIUM = shutil.which("chromium")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")
expect.set_options(timeout=60_000)


@pytest.fixture(params=[390, 1280])
async def page(request, tmp_path):
    demo = await start(tmp_path, "demo", "--no-browser")
    try:
        address = (await demo.stdout.readline()).decode().split()[-1]
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
            page = await browser.new_page(viewport={"width": request.param, "height": 720})
            page.set_default_timeout(60_000)
            await page.goto(address)
            yield page
            await browser.close()
    finally:
        demo.send_signal(signal.SIGINT)
        output = (await demo.communicate())[0].decode()
    assert "Traceback" not in output, output


async def write(page, text):
    await page.wait_for_function("() => window.simcordPreview?.ready")
    await page.keyboard.type(text)
    await page.wait_for_function("() => window.simcordPreview.ready")


async def send(page, text):
    """Type, press Enter, and give the answer once it is in view."""
    await write(page, text)
    count = await page.locator(".channel-message").count()
    await page.keyboard.press("Enter")
    answer = page.locator(".channel-message").nth(count)
    await expect(answer.locator(".message-header")).to_be_in_viewport(ratio=0.99)
    return answer


async def test_the_readme_s_examples_run_as_typed_and_their_answers_show(page):
    await expect(page.get_by_text("Welcome to Tensdie,").last).to_be_in_viewport()
    # Those with an option. The rest only name a command.
    lines = [one for one in examples_in((ROOT / "README.md").read_text()) if re.search(r"\d", one)]
    for line in ["/help", "/test dodge adv", *lines]:
        await expect(await send(page, line)).to_contain_text("Tensdie")
        await expect(page.get_by_label("Message", exact=True)).to_be_empty()
    overflow = "list => list.scrollWidth - list.clientWidth"
    assert await page.locator("#channel-timeline").evaluate(overflow) == 0

    # Picked from the list, as in Discord.
    await write(page, "/tes")
    await write(page, "\n45")
    assert await page.locator(".command-option-input").evaluate(overflow) == 0
    await expect(page.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
    await expect(await send(page, "")).to_contain_text("vs 45")

    # A link in the log leads to its card, on this page.
    log = await send(page, "/log")
    await expect(log).not_to_contain_text(re.compile(r"in \d+ (second|minute)"))
    link = log.get_by_role("link", name="open").last
    card_id = (await link.get_attribute("href")).rpartition("/")[2]
    await link.click()
    await expect(page.locator(f'.channel-message[data-message-id="{card_id}"]')).to_be_in_viewport()
    assert page.context.pages == [page]

    await expect(await send(page, "/tset 45")).to_contain_text("no such command")
    await expect(page.get_by_label("Message", exact=True)).to_have_value("/tset 45")
