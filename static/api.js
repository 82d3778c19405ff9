const holder = document.getElementById("swagger");
// With no validator address, Swagger UI asks nothing of any other host.
SwaggerUIBundle({ domNode: holder, url: holder.dataset.url, validatorUrl: null, defaultModelsExpandDepth: -1, syntaxHighlight: false });

// Its examples scroll but take no focus, and its headings skip a level.
new MutationObserver(() => {
  for (const example of holder.querySelectorAll("pre:not([tabindex])")) example.tabIndex = 0;
  for (const heading of holder.querySelectorAll("h4:not([aria-level])")) heading.ariaLevel = "3";
}).observe(holder, { childList: true, subtree: true });
