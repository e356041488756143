SELECT links.source, links.text FROM links
JOIN urls ON urls.url = links.target
JOIN answers ON answers.url = urls.document
WHERE answers.status = 404;
