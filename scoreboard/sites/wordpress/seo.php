<?php
// What an SEO plug-in would print. fill.php gives it the mistakes.
add_filter('get_canonical_url', fn($url, $post) => get_post_meta($post->ID, 'canonical', true) ?: $url, 10, 2);
add_action('wp_head', function () {
    if (is_singular()) echo get_post_meta(get_the_ID(), 'head', true);
});
add_action('template_redirect', function () {
    if (is_singular() && get_post_meta(get_queried_object_id(), 'noindex_header', true)) header('X-Robots-Tag: noindex');
});
