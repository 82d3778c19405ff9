const holder = document.getElementById("swagger");
// With no validator address, Swagger UI asks nothing of any other host.
SwaggerUIBundle({ domNode: holder, url: holder.dataset.url, validatorUrl: null, defaultModelsExpandDepth: -1, syntaxHighlight: false });
