import linkspider

result = linkspider.crawl("example.com", depth=2)
broken = result.links.query("verdict == 'broken'")
print(broken.groupby("target").size())
result.write("xlsx")
